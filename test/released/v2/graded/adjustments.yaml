# Every kind of decision.
late: { due: 2026-09-15 23:59, perDay: 10%, cap: 50% }
comments:
  names: { item: style, take: 0.5, text: "Say what n is." }
students:
  made-up-1:
    - { award: { style: 2 } }
    - { add: 1, aboveMax: true, reason: "Extra credit." }
    - { remark: "Neat.", file: Figures.js, line: 2 }
  made-up-2:
    - { comment: names, file: Figures.js, line: 1 }
    - { waive: square, reason: "The handout was unclear." }
    - { take: 10%, reason: "No name in the file." }
  made-up-3: { set: 6.5, reason: "Marked in person." }
  made-up-4: [{ award: { style: 1 } }, { extend: 1 day, reason: "Ill." }]
  made-up-5: [{ award: { style: 1 } }, { daysLate: 1, reason: "Sent by mail first." }]
  made-up-6: [{ award: { style: 1 } }, { waive: late, reason: "The LMS was down." }]
  made-up-7: [{ award: { style: 0 } }, { salvage: true, reason: "One bracket." }]
  made-up-8: [{ grade: two.js, reason: "The later file." }, { award: { style: 2 } }]
  made-up-9: { sameAs: made-up-1, reason: "Partners." }
  made-up-10: [{ accept: several-files }]
  made-up-11: { name: Made Up Eleven, set: 5, reason: "Handed in on paper." }
