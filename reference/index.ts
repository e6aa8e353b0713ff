export { Dice } from "./yahtzee-class/Dice.ts";
export { JavaRandom, RandomNumber } from "./yahtzee-class/RandomNumber.ts";
export { TestGame } from "./yahtzee-class/TestGame.ts";
export { Yahtzee } from "./yahtzee-class/Yahtzee.ts";
export { YahtzeeGame } from "./yahtzee-game/YahtzeeGame.ts";
