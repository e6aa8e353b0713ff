import { RandomNumber } from "./RandomNumber.ts";

const NOT_ROLLED = -1;

/** One six-sided die. */
export class Dice {
  value: number;

  constructor(value: number = NOT_ROLLED) {
    this.value = value;
  }

  roll(): void {
    this.value = RandomNumber.getRandomNumber(1, 6);
  }

  getValue(): number {
    return this.value;
  }
}

export default Dice;
