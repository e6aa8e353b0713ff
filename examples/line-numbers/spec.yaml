# A command line, a file to read, a file to write and an exit code.
title: Line numbers
class: Number
reference: reference/Number.java
fixtures: fixtures
files: [data/poem.txt]

rubric:
  numbering:
    points: 6
    writes: out.txt
    cases:
      - args: [poem.txt, out.txt]
      - args: [empty.txt, out.txt]
        files: { empty.txt: "", out.txt: "left from an earlier run\n" }
  missingFile:
    points: 2
    args: [nowhere.txt, out.txt]
    exitCode: 1
  usage:
    points: 2
    matches: "^[Uu]sage"
    contains: FROM TO
    exitCode: 2
    hint: Unless there are two arguments, print a line that begins with "Usage" and holds "FROM TO".
    cases:
      - args: []
      - args: [poem.txt]
      - args: [poem.txt, out.txt, more.txt]
