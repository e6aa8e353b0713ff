/** The parts of a pack of the second release that have changed since. The schema checks the whole afterwards. */
interface Version2 {
  assignment: { dice?: { throwers: object[] }; checks: { test: { thrower?: string } }[] };
  recorded: { throwers: object; sets: { cases?: { throws: { thrower?: number }[] }[] }[] };
}

/** It called a random method a thrower, and a roll a throw. The schema drops the old keys. */
export function fromVersion2(pack: object): { packVersion: number } & Record<string, unknown> {
  const { assignment, recorded } = pack as Version2;
  const { dice, checks } = assignment;
  const renamed = <Part extends { thrower?: unknown }>(part: Part): Part => ({ ...part, randomMethod: part.thrower });
  const sets = recorded.sets.map((set) => ({
    ...set,
    cases: set.cases?.map((one) => ({ ...one, rolls: one.throws.map(renamed) })),
  }));
  return {
    packVersion: 3,
    assignment: {
      ...assignment,
      dice: dice && { ...dice, randomMethods: dice.throwers },
      checks: checks.map((check) => ({ ...check, test: renamed(check.test) })),
    },
    recorded: { ...recorded, sets, randomMethods: recorded.throwers },
  };
}
