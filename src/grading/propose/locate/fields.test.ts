import { afterAll, expect, test } from "vitest";
import { edited, folderOf, lostIn } from "../../../../test/cli.ts";
import { gradeIn, toolchains } from "../../../../test/marks-assignment.ts";

afterAll(() => toolchains.close());

const RIGHT = {
  "Pet.java": `public class Pet {
    private int age;
    private java.util.List<String> tricks;
    public Pet(int years) {
        age = years;
        tricks = new java.util.ArrayList<>();
    }
    public int getAge() { return age; }
    public boolean isAdult() { return age >= 3; }
    public void learn(String trick) { tricks.add(trick); }
    public int trickCount() { return tricks.size(); }
}
`,
  "Pet.js": `export class Pet {
  constructor(years) {
    this.age = years;
    this.tricks = [];
  }
  getAge() { return this.age; }
  isAdult() { return this.age >= 3; }
  learn(trick) { this.tricks.push(trick); }
  trickCount() { return this.tricks.length; }
}
`,
  "pet.py": `class Pet:
    def __init__(self, years):
        self.age = years
        self.tricks = []
    def get_age(self): return self.age
    def is_adult(self): return self.age >= 3
    def learn(self, trick): self.tricks.append(trick)
    def trick_count(self): return len(self.tricks)
`,
};
const SPEC = `class: Pet
reference: Pet.js
methods:
  - public Pet(int years)
  - public int getAge()
  - public boolean isAdult()
  - public void learn(String trick)
  - public int trickCount()
rubric:
  getAge: { points: 1, call: new Pet(n).getAge(), for: { n: 1..4 } }
  isAdult: { points: 1, call: new Pet(n).isAdult(), for: { n: 1..4 } }
  trickCount: { points: 1, call: new Pet(2).trickCount() }
  learn: { points: 1, setup: p = new Pet(2), call: ['p.learn("sit")', 'p.learn("beg")', p.trickCount()], judges: learn }
`;

test.for([
  ["Pet.java", "age = years", "years = age", 5],
  ["Pet.java", "age = years", "int age = years", 5],
  ["Pet.java", "age = years;", "", 6],
  ["Pet.java", "tricks = new java.util.ArrayList<>();", "", 3],
  ["Pet.js", "this.age = years", "let age = years", 3],
  ["Pet.js", "this.tricks = [];", "", 3],
  ["pet.py", "self.age = years", "age = years", 3],
  ["pet.py", "self.age = years", "self.aeg = years", 3],
  ["pet.py", "self.tricks = []", "", 3],
])("in %s, a constructor with %j as %j costs one item, on line %d", async ([file, from, to, line]) => {
  const spec = folderOf({ "spec.yaml": SPEC, "Pet.js": RIGHT["Pet.js"] });
  const result = await gradeIn(spec, { [file]: edited(RIGHT[file], from, to) });
  expect(lostIn(result)).toHaveLength(1);
  expect(result.checks.find(({ status }) => status === "failed").suspect).toMatchObject({ file, line });
});
