title: Parking fees, with tests of your own
class: Parking
reference: reference/Parking.java
languages: [java]
fixtures: fixtures
methods: [public static int fee(int minutes)]
rubric:
  fee:
    points: 4
    call: fee(minutes)
    for: { minutes: [-1, 0, 15, 16, 60, 61, 360, 361, 1440] }
    mayThrow: true
  tests:
    points: 6
    studentTests: ParkingTest.java
    hint: Try the values on both sides of each limit.
