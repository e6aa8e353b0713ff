class: Counter
reference: Counter.ts
methods:
  - public Counter(int count)
  - public int getCount()
  - public Counter next()
  - public static double half(double n)
  - public static int first(int[] values)
inputs:
  numbers: { of: [0, 1, 5] }
  pairs: { of: 1..3, length: 2 }
rubric:
  getCount: { points: 1, for: { n: numbers }, call: new Counter(n).getCount() }
  next: { points: 1, for: { n: numbers }, setup: it = new Counter(n), call: it.next() }
  half: { points: 1, for: { n: numbers }, call: half(n) }
  first: { points: 1, for: { values: pairs }, call: first(sorted(values)) }
