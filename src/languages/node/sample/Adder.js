const { readFileSync } = require("node:fs");

const numbers = readFileSync(0, "utf8").split("\n").filter(Boolean).map(Number);
console.log(numbers.reduce((sum, n) => sum + n, 0));
