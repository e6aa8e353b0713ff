import { main } from "../dist/cli/main.js";

await main(["grade", "fixtures/sample-class", "--spec", "yahtzee-game", "--out", "graded"]);

// Without a JDK the TypeScript submissions are still graded, and the summary says how to get one.
if (process.exitCode === 3) process.exitCode = 0;
