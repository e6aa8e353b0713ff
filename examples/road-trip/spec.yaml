# A first program: it asks, works something out and prints it. Its class may have any name.
title: Road trip
reference: reference/RoadTrip.java
fixtures: fixtures

output: { compare: words, tolerance: 0.01 }
deductions: { prompts: 0.5, format: 0.5 }

rubric:
  trip:
    points: 6
    credit: lines
    input: [$km, $litres $price]
    for: { km: [100, 250, 1234], litres: [5, 6.4], price: [2, 1.79] }
  style:
    points: 2
    manual: true
