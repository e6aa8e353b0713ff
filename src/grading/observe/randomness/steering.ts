import { range } from "../../../model/domains.ts";
import { levelFor } from "../../../model/levels.ts";
import type { Roll } from "../../../model/plan.ts";
import { drawCount } from "../../../model/protocol.ts";
import { sameValue } from "../../../model/same-value.ts";
import { without } from "../../../model/values.ts";
import type { Probe, Sample } from "./probe.ts";
import { type Survey, survey } from "./survey.ts";

/** Which of a call's draws become which dice. */
interface DrawLayout {
  /** Draws come in blocks of this size, a block to a die. */
  size: number;
  blocks: number;
  /** For each die, its block. The other blocks are spare. */
  slots: number[];
  /** How many draws are made before the last answer is read. */
  early: number;
}

export interface Recipe {
  early: number[];
  late: number[];
}

const MAX_BLOCKS = 120;

/** Works out the draws that make one random method roll given faces. */
export class Steering {
  /** A roll was asked for that the draws could not be made to give. */
  failed = false;
  readonly probe: Probe;
  readonly survey: Survey;
  private readonly faces: number;
  private readonly layouts = new Map<string | undefined, DrawLayout | undefined>();

  private constructor(probe: Probe, found: Survey, faces: number) {
    this.probe = probe;
    this.survey = found;
    this.faces = faces;
  }

  static async learn(probe: Probe): Promise<Steering> {
    const faces = probe.randomMethod.outcomes.length;
    const steering = new Steering(probe, await survey(probe, faces), faces);
    const isWhole = steering.survey.units.size === faces;
    if (isWhole && faces > 1 && probe.randomMethod.shows === undefined)
      steering.layouts.set(undefined, await steering.firstLayout());
    steering.failed = !isWhole || (steering.layouts.size > 0 && !steering.layouts.get(undefined));
    return steering;
  }

  /** Learns the layout for each answer that these rolls follow. Nearly always one probe of each is enough. */
  async prepare(rolls: { made: Roll; answer: string | undefined }[]): Promise<void> {
    const whole = this.layouts.get(undefined);
    const fresh = [
      ...new Map(
        rolls.filter(({ answer }) => !this.layouts.has(answer)).map(({ answer, made }) => [answer, made.faces.length]),
      ),
    ];
    if (!whole || fresh.length === 0) return;
    const samples = await this.probe.sample(fresh.map(([answer]) => ({ answer, stream: this.unit(1, whole.size) })));
    const isPlain = whole.slots.length === whole.blocks && whole.slots.every((block, die) => block === die);
    for (const [at, [answer, dice]] of fresh.entries()) {
      const { total, early } = drawsIn(samples[at]);
      const isDense = isPlain && total === dice * whole.size;
      const layout = isDense
        ? { size: whole.size, blocks: dice, slots: range(dice), early }
        : await this.layoutBy(answer, whole.size);
      this.layouts.set(answer, layout);
      this.failed ||= !layout;
    }
  }

  recipe(faces: number[], answer: string | undefined): Recipe {
    const layout = this.layouts.get(answer);
    if (!layout) return { early: [], late: this.inOrder(faces) };
    const blocks = range(layout.blocks).map(
      (block) => faces[Math.max(0, layout.slots.indexOf(block)) % faces.length] ?? 1,
    );
    const levels = blocks.flatMap((face) => this.unit(face, layout.size));
    return { early: levels.slice(0, layout.early), late: levels.slice(layout.early) };
  }

  /** For draws of which only the formula is known. */
  inOrder(faces: number[]): number[] {
    return faces.flatMap((face) => this.unit(face, this.layouts.get(undefined)?.size));
  }

  private unit(face: number, size?: number): number[] {
    const unit = this.survey.units.get(face) ?? [levelFor(face, this.faces)];
    return range(size ?? unit.length).map((at) => unit[at % unit.length] ?? 0);
  }

  private async firstLayout(): Promise<DrawLayout | undefined> {
    const longest = Math.max(...[...this.survey.units.values()].map((unit) => unit.length));
    const [sample] = await this.probe.sample([{ stream: this.unit(1, longest) }]);
    const perDie = drawsIn(sample).total / this.probe.shape.count;
    const layout = await this.layoutBy(undefined, longest);
    return layout ?? (Number.isInteger(perDie) && perDie > longest ? this.layoutBy(undefined, perDie) : undefined);
  }

  /** Changes one block at a time, and sees which die follows. */
  private async layoutBy(answer: string | undefined, size: number): Promise<DrawLayout | undefined> {
    const [low, high] = [Math.max(1, this.faces - 1), this.faces];
    const [base, flipped] = await this.probe.sample(
      [low, high].map((face) => ({ answer, stream: this.unit(face, size) })),
    );
    const { total, early } = drawsIn(base);
    const blocks = total / size;
    if (!base || !flipped || !Number.isInteger(blocks) || blocks > MAX_BLOCKS) return undefined;

    const streams = range(blocks).map((changed) =>
      range(blocks).flatMap((block) => this.unit(block === changed ? high : low, size)),
    );
    const samples = blocks === 0 ? [] : await this.probe.sample(streams.map((stream) => ({ answer, stream })));
    const effective = samples.flatMap(({ dice }, block) => {
      const die = dice.findIndex((face, at) => face !== base.dice[at]);
      return die < 0 ? [] : [{ block, die, isClean: sameValue(without(dice, base.dice), [high]) }];
    });
    if (effective.length !== without(flipped.dice, base.dice).length || !effective.every(({ isClean }) => isClean))
      return undefined;
    return { size, blocks, early, slots: effective.sort((a, b) => a.die - b.die).map(({ block }) => block) };
  }
}

function drawsIn(sample: Sample | undefined): { total: number; early: number } {
  const { draws = [], read = 0 } = sample?.seen ?? {};
  const total = drawCount({ draws });
  return { total, early: total - (draws[read] ?? 0) };
}
