# An interface, a class that implements it, and a generic class.
title: Shapes
reference: [reference/Shape.java, reference/Rectangle.java, reference/Pile.java]
fixtures: fixtures

classes:
  Shape: { interface: true, methods: [double area()] }
  Rectangle:
    implements: Shape
    methods:
      - public Rectangle(double width, double height)
      - public double area()
      - public Rectangle grow(double margin)
      - public Rectangle grow(int times)
      - public String toString()
  Pile:
    methods: [public Pile(), public void push(T item), public T pop()]

rubric:
  area: { points: 2, call: "new Rectangle(w, h).area()", for: { w: [1, 2.5], h: [3, 0.1] } }
  toString: { points: 1, call: "new Rectangle(2.5, 1.25).toString()" }
  grow: { points: 3, setup: "r = new Rectangle(2.5, 1.25)", call: [r.grow(0.1), r.grow(3), r.area()] }
  pile:
    setup: p = new Pile()
    parts:
      words: { points: 1, call: ['p.push("a")', 'p.push("b")', p.pop(), p.pop()] }
      shapes: { points: 1, call: ["p.push(new Rectangle(1.5, 2.5))", p.pop()] }
      empty: { points: 2, call: p.pop(), throws: IllegalStateException, message: empty }
