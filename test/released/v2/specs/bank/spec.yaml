# Objects with state, a subclass, overloaded constructors and an exception of the student's own.
title: Bank
reference: [reference/Account.java, reference/Savings.java, reference/OverdrawnException.java]

classes:
  Account:
    methods:
      - public Account()
      - public Account(int opening)
      - public int getBalance()
      - public void deposit(int cents)
      - public void withdraw(int cents) throws OverdrawnException
  Savings:
    extends: Account
    methods: ["public Savings(int opening, int percent)", public void addInterest()]
  OverdrawnException: { extends: Exception }

rubric:
  getBalance: { points: 2, call: [new Account(250).getBalance(), new Account().getBalance()] }
  deposit:
    setup: a = new Account(100)
    parts:
      adds: { points: 1, call: [a.deposit(n), a.deposit(5), b = new Account(), a.getBalance()], for: { n: 1..3 } }
      refuses: { points: 1, call: a.deposit(n), for: { n: [0, -1] }, throws: IllegalArgumentException }
  withdraw:
    points: 3
    setup: a = new Account(100)
    call: [a.withdraw(n), a.getBalance()]
    for: { n: [1, 99, 100, 101] }
    mayThrow: true
  addInterest:
    points: 3
    setup: s = new Savings(opening, percent)
    call: [s.addInterest(), s.deposit(1000), s.addInterest(), s.getBalance()]
    for: { opening: [0, 199, 10000], percent: [0, 1, 5] }
