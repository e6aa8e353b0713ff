# What "rollgrade doctor" grades, to see that this language works.
reference: trial.c
rubric:
  twice: { points: 1, transcript: "Number? <<21>>\n42" }
