# To build the jar again: javac --release 17 -d classes library/course/Tutor.java && jar cf course.jar -C classes .
title: Drill, written with the course's own library
class: Drill
reference: reference/Drill.java
fixtures: fixtures
methods: [public static int factor(), "public static void main(String[] args)"]

classPath: [course.jar]
dice: { faces: 9, thrownBy: [call: factor()] }

rubric:
  factor: { points: 2, reaches: factor }
  drill:
    parts:
      atOnce: { points: 2, rolls: [3, 7], input: [21] }
      secondTry: { points: 1, rolls: [8, 6], input: [42, 48] }
