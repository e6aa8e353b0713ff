title: Waiting line
class: WaitingLine
reference: reference/WaitingLine.java
fixtures: fixtures

methods:
  - public WaitingLine()
  - public void join(int ticket)
  - public int serve()
  - public int first()
  - public int size()

rubric:
  size: { points: 1, call: new WaitingLine().size() }
  join: { points: 1, setup: line = new WaitingLine(), call: [line.join(4), line.join(9), line.size()] }
  first:
    { points: 1, setup: [line = new WaitingLine(), line.join(4), line.join(9)], call: [line.first(), line.first()] }
  serve:
    points: 2
    setup: [line = new WaitingLine(), line.join(4), other = new WaitingLine(), other.join(7), line.join(9)]
    call: [line.serve(), line.serve()]
  longRuns:
    points: 5
    setup: line = new WaitingLine()
    sequence: { of: [line.join(ticket), line.serve(), line.first(), line.size()], length: 200 }
    for: { ticket: 1..99 }
    mayThrow: true
