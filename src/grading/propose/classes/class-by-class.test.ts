import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkOf, edited, folderOf, lostIn } from "../../../../test/cli.ts";
import { graderFor, without } from "../../../../test/grading.ts";
import { hasJdk, hasPython, tempFolder } from "../../../../test/machine.ts";
import { recordedPack, studentPack } from "../../../author/export/pack.ts";
import { loadSpec } from "../../../spec/load.ts";

const JAVA = {
  "Pet.java": `public class Pet {
  private final String name;
  private int meals;
  public Pet(String name) { this.name = name; }
  public String getName() { return name; }
  public void feed(int more) throws Overfed {
    if (meals + more > 5) throw new Overfed();
    meals += more;
  }
  public int getMeals() { return meals; }
}`,
  "Dog.java": `public class Dog extends Pet {
  public Dog(String name) { super(name); }
  public String bark() { return getName() + " barks"; }
}`,
  "Kennel.java": `public class Kennel {
  public static String greet(String name) { return new Dog(name).bark() + "!"; }
}`,
  "Overfed.java": "public class Overfed extends Exception {}",
};

const TYPESCRIPT = {
  "Pet.ts": `import { Overfed } from "./Overfed";
export class Pet {
  private name: string;
  private meals = 0;
  constructor(name: string) { this.name = name; }
  getName(): string { return this.name; }
  feed(more: number): void {
    if (this.meals + more > 5) throw new Overfed();
    this.meals += more;
  }
  getMeals(): number { return this.meals; }
}`,
  "Dog.ts": `import { Pet } from "./Pet";
export class Dog extends Pet {
  constructor(name: string) { super(name); }
  bark(): string { return this.getName() + " barks"; }
}`,
  "Kennel.ts": `import { Dog } from "./Dog";
export class Kennel {
  static greet(name: string): string { return new Dog(name).bark() + "!"; }
}`,
  "Overfed.ts": "export class Overfed extends Error {}",
};

const PYTHON = {
  "pet.py": `from overfed import Overfed
class Pet:
    def __init__(self, name):
        self.name = name;
        self.meals = 0
    def get_name(self):
        return self.name
    def feed(self, more):
        if self.meals + more > 5:
            raise Overfed()
        self.meals += more
    def get_meals(self):
        return self.meals
`,
  "dog.py": `from pet import Pet
class Dog(Pet):
    def __init__(self, name):
        super().__init__(name)
    def bark(self):
        return self.get_name() + " barks"
`,
  "kennel.py": `from dog import Dog
class Kennel:
    @staticmethod
    def greet(name):
        return Dog(name).bark() + "!"
`,
  "overfed.py": "class Overfed(Exception):\n    pass\n",
};

const specFor = (reference) =>
  folderOf({
    ...reference,
    "spec.yaml": `reference: [${Object.keys(reference)}]
classes:
  Pet:
    methods: [public Pet(String name), public String getName(), public void feed(int more), public int getMeals()]
  Dog: { extends: Pet, methods: [public Dog(String name), public String bark()] }
  Kennel: { methods: [public static String greet(String name)] }
  Overfed: { extends: Exception }
rubric:
  getName: { points: 2, setup: p = new Pet("Rex"), call: p.getName() }
  feed: { points: 2, setup: p = new Pet("Rex"), call: [p.feed(n), p.getMeals()], for: { n: [1, 6] }, mayThrow: true }
  dog: { points: 2, setup: d = new Dog("Rex"), call: d.getName() }
  bark: { points: 2, setup: d = new Dog("Rex"), call: d.bark() }
  greet: { points: 2, call: Kennel.greet("Rex") }
`,
  });

const changed = (files, path, from, to) => ({ ...files, [path]: edited(files[path], from, to) });
/** The offer of a salvaged mark, which a broken class may bring, is tested elsewhere. */
const outcomeOf = (result) => [
  lostIn(result),
  result.doubts.filter(({ kind }) => kind !== "salvage").map(({ message }) => message),
];

describe.for([
  ["Java", JAVA, hasJdk()],
  ["TypeScript", TYPESCRIPT, true],
  ["Python", PYTHON, hasPython()],
])("of several classes in %s", ([, right, isPossible]) => {
  const [pet, dog, , overfed] = Object.keys(right);
  const it = test.runIf(isPossible);

  it("a missing one costs its own items, and not those of what extends or uses it", async () => {
    const grade = await graderFor(specFor(right));
    const result = await grade(without(right, pet));
    expect(outcomeOf(result)).toEqual([["getName", "feed"], []]);
    expect(checkOf(result, "feed").message).toBe("The class Pet is missing.");
    expect(checkOf(result, "bark")).toMatchObject({ status: "consequence", causes: ["getName", "feed"] });
    expect(result.sources.map(({ path }) => path)).toContain(dog);
    expect(outcomeOf(await grade(without(right, dog)))).toEqual([["dog", "bark"], []]);
  });

  it("a broken one shows its error, and hides no fault of another", async () => {
    const grade = await graderFor(specFor(right));
    const broken = changed(right, pet, ".name = name;", ".name = = name;");
    const result = await grade(broken);
    expect(outcomeOf(result)).toEqual([["getName", "feed"], []]);
    expect(checkOf(result, "feed")).toMatchObject({ message: /^Pet does not compile/, location: { file: pet } });
    expect(lostIn(await grade(changed(broken, dog, " barks", " mews")))).toEqual(["getName", "feed", "bark"]);
  });

  it("a parent's fault is not charged to its subclass, nor a class's to its user", async () => {
    const grade = await graderFor(specFor(right));
    expect(outcomeOf(await grade(changed(right, pet, ".name = name;", '.name = "";')))).toEqual([["getName"], []]);
    expect(outcomeOf(await grade(changed(right, dog, " barks", " mews")))).toEqual([["bark"], []]);
  });

  it("a missing one that has no item costs as a wrong signature does", async () => {
    const result = await (await graderFor(specFor(right)))(without(right, overfed));
    expect([result.score, result.review]).toEqual([9, []]);
    expect(checkOf(result, "getName").message).toBe("The class Overfed is missing.");
  });
});

describe.runIf(hasJdk())("in Java", () => {
  test("classes may share a file or have a package, and a misspelt parent spoils no subclass", async () => {
    const grade = await graderFor(specFor(JAVA));
    const broken = changed(JAVA, "Pet.java", "return name;", "return name");
    const oneFile = Object.values(broken).join("\n").replaceAll("public class", "class");
    expect(outcomeOf(await grade({ "Pets.java": `package lab;\n${oneFile}` }))).toEqual([["getName", "feed"], []]);
    const misspelt = await grade(changed(JAVA, "Pet.java", "getName", "getname"));
    expect([misspelt.score, ...outcomeOf(misspelt)]).toEqual([9, ["getName"], []]);
  });

  test("a class's own error is told from one that a broken parent causes", async () => {
    const grade = await graderFor(specFor(JAVA));
    const broken = changed(JAVA, "Pet.java", "return name;", "return name");
    const twice = await grade(changed(broken, "Dog.java", "super(name)", "super(nmae)"));
    expect(outcomeOf(twice)).toEqual([["getName", "feed", "dog", "bark"], []]);
    expect(twice.salvage.score).toBe(6);
    const open = changed(broken, "Pet.java", "private final String", "protected final String");
    const entwined = await grade(changed(open, "Dog.java", "getName()", "name"));
    expect(outcomeOf(entwined)).toEqual([["getName", "feed"], [expect.stringMatching(/^Dog could not be graded/)]]);
  });

  test("a class or a method that must be abstract costs as a wrong signature does", async () => {
    const toy = "public abstract class Toy { public abstract int age(); public static int one() { return 1; } }";
    const yaml = `classes:
  Toy: { abstract: true, methods: [public abstract int age(), public static int one()] }
deductions: { signatures: 1 }
rubric:
  one: { points: 5, call: one(), returns: 1 }`;
    const grade = await graderFor(folderOf({ "spec.yaml": yaml }));
    expect((await grade({ "Toy.java": toy })).score).toBe(5);
    const concrete = await grade({
      "Toy.java": toy.replaceAll("abstract ", "").replace("age();", "age() { return 0; }"),
    });
    expect([concrete.score, concrete.deductions[0].message]).toEqual([
      4,
      "Toy must be an abstract class. public int age() must be public abstract int age().",
    ]);
  });

  test("a hand-in of which nothing that earns points compiles is a compile error", async () => {
    const files = without(changed(JAVA, "Pet.java", "return name;", "return name"), "Dog.java", "Kennel.java");
    expect(await (await graderFor(specFor(JAVA)))(files)).toMatchObject({ status: "compile-error", score: 0 });
  });

  test("Gradescope's pack lends as the spec does, and a student's pack leaves the mark open", async () => {
    const spec = await loadSpec(specFor(JAVA));
    const [results, path] = [[], join(tempFolder(), "spec.pack")];
    for (const pack of [recordedPack, studentPack]) {
      writeFileSync(path, await pack(spec, {}));
      results.push(await (await graderFor(path))(without(JAVA, "Pet.java")));
    }
    expect(outcomeOf(results[0])).toEqual([["getName", "feed"], []]);
    expect(checkOf(results[1], "bark").status).toBe("undecided");
    expect((await loadSpec(path)).answeredBy.reference).toBeUndefined();
  });

  test("with a reference in another language, what may not be a class's own fault is flagged", async () => {
    const grade = await graderFor(specFor(TYPESCRIPT));
    const missing = await grade(without(JAVA, "Pet.java"));
    expect([lostIn(missing), missing.doubts.map(({ checks }) => checks)]).toEqual([
      ["getName", "feed"],
      [["dog", "bark"], ["greet"]],
    ]);
    const faulty = await grade(changed(JAVA, "Pet.java", ".name = name;", '.name = "";'));
    expect(lostIn(faulty).filter((id) => !faulty.doubts.some(({ checks }) => checks.includes(id)))).toEqual([
      "getName",
    ]);
  });
});
