title: Shapes of numbers
class: Figures
reference: Figures.js
methods: [public static int square(int n), public static int triangle(int n)]
rubric:
  square: { points: 4, call: square(n), for: { n: 0..5 } }
  triangle: { points: 4, call: triangle(n), for: { n: 0..5 }, hidden: true }
  style: { points: 2, manual: true }
