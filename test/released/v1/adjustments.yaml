formatVersion: 1
late:
  due: 2026-09-15 23:59
  timeZone: America/New_York
  grace: 15 minutes
  perDay: 10%
  cap: 50%
students:
  made-up-1: { daysLate: 2, reason: "Handed in on Thursday." }
  made-up-2:
    - { waive: late, reason: "The LMS was down." }
    - { add: 2, aboveMax: true, reason: "Extra credit." }
  made-up-3: { set: 3, reason: "Only a stray plus sign." }
