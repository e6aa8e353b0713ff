# What "rollgrade doctor" grades, to see that this language works.
reference: trial.cpp
rubric:
  twice: { points: 1, transcript: "Number? <<21>>\n42" }
