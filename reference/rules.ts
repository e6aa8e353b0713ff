// The scoring on which both assignments agree. Every rule holds for dice in any order.

type Roll = readonly number[];

export const DICE_COUNT = 5;
export const FACES: readonly number[] = [1, 2, 3, 4, 5, 6];
export const FULL_HOUSE_POINTS = 25;
const SMALL_STRAIGHT_POINTS = 30;
const LARGE_STRAIGHT_POINTS = 40;
const YAHTZEE_POINTS = 50;

export function faceTotal(dice: Roll, face: number): number {
  return face * countOf(dice, face);
}

export function threeOfAKind(dice: Roll): number {
  return mostAlike(dice) >= 3 ? chance(dice) : 0;
}

export function fourOfAKind(dice: Roll): number {
  return mostAlike(dice) >= 4 ? chance(dice) : 0;
}

export function smallStraight(dice: Roll): number {
  return longestRun(dice) >= 4 ? SMALL_STRAIGHT_POINTS : 0;
}

export function largeStraight(dice: Roll): number {
  return longestRun(dice) >= 5 ? LARGE_STRAIGHT_POINTS : 0;
}

export function yahtzee(dice: Roll): number {
  return isFiveAlike(dice) ? YAHTZEE_POINTS : 0;
}

export function chance(dice: Roll): number {
  return dice.reduce((total, die) => total + die, 0);
}

/** Each assignment scores its own full house, because only one of them counts five alike as one. */
export function isTripleAndPair(dice: Roll): boolean {
  const counts = faceCounts(dice);
  return counts.includes(3) && counts.includes(2);
}

export function isFiveAlike(dice: Roll): boolean {
  return mostAlike(dice) === DICE_COUNT;
}

/** How many dice show each face, the ones first. */
export function faceCounts(dice: Roll): number[] {
  return FACES.map((face) => countOf(dice, face));
}

function mostAlike(dice: Roll): number {
  return Math.max(...faceCounts(dice));
}

function countOf(dice: Roll, face: number): number {
  return dice.reduce((count, die) => (die === face ? count + 1 : count), 0);
}

function longestRun(dice: Roll): number {
  let longest = 0;
  let run = 0;
  for (const face of FACES) {
    run = dice.includes(face) ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}
