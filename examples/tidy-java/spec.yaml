title: Tidy Java
class: Postage
reference: reference/Postage.java
fixtures: fixtures

methods:
  - public static int price(int grams)

rubric:
  price: { points: 3, call: price(grams), for: { grams: [1, 19, 20, 21, 99, 100, 101, 500] } }
  style:
    points: 2
    lint: [checkstyle, -c, checks.xml]
    costs: 0.5
