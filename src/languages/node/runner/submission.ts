import { Script } from "node:vm";
import type { Binding, Load } from "../../../model/protocol.ts";
import type { MethodKey } from "../../../model/steps.ts";
import { BUNDLE } from "../guard/thrown.ts";
import { enums } from "./arguments.ts";
import { Case, Missing } from "./case.ts";
import { VariantMeter } from "./meter.ts";
import { requireModule } from "./modules.ts";
import { encodeAll, type Method, StandIns } from "./stand-ins.ts";
import { tick, uncounted } from "./watchdog.ts";

/** The bundle, as a function that runs its top level afresh. See bundle.ts. */
type Factory = (host: Submission, require: typeof requireModule, tick: () => void) => Promise<void>;
type Class = new (...args: unknown[]) => object;

export interface NodeCode {
  script: string;
  /** The files whose top level starts their program, so that `main` must not be called again. */
  startThemselves: string[];
}

/** The student's modules. The instrumented code calls `define`, `adopt` and `adoptEnum` as it declares things. */
export class Submission {
  readonly load: Load;
  readonly code: NodeCode;
  readonly standIns: StandIns = new StandIns();
  readonly meter: VariantMeter = new VariantMeter();
  /** The file whose top-level statements are to start its program, if the case runs one. */
  program: string | undefined;
  loaded = false;
  /** The next case may go on with the modules as they are. */
  isReusable = false;
  private readonly factory: Factory;
  private readonly functions = new Map<MethodKey, { method: Method; holder?: object }>();
  private readonly owners = new Map<string, Class>();
  private readonly globals = new Set(Object.keys(globalThis));

  constructor(load: Load) {
    this.load = load;
    this.code = load.code as NodeCode;
    this.factory = new Script(this.code.script, { filename: BUNDLE }).runInThisContext() as Factory;
  }

  /** Running the modules again is what gives each case fresh static state. */
  start(program: string | undefined): Promise<void> {
    for (const name of Object.keys(globalThis)) if (!this.globals.has(name)) Reflect.deleteProperty(globalThis, name);
    this.program = program;
    this.loaded = false;
    return uncounted(() => this.factory(this, requireModule, tick));
  }

  /** `holder` is the object that the function belongs to, and that it may reach as `this`. */
  define(key: MethodKey, own: Method, holder?: object): Method {
    const binding = this.binding(key);
    const method = typeof own === "function" && !binding.isProgram ? this.standIns.wrap(key, binding, own) : own;
    this.functions.set(key, { method, holder });
    return method;
  }

  adopt(name: string, owner: Class, keys: MethodKey[]): Class {
    this.owners.set(name, owner);
    for (const key of keys) {
      const method = this.binding(key).name;
      const holder = Object.hasOwn(owner, method) ? owner : owner.prototype;
      if (holder && Object.hasOwn(holder, method))
        Reflect.set(holder, method, this.define(key, Reflect.get(holder, method)));
    }
    return owner;
  }

  adoptEnum(name: string, constants: Record<string, unknown>): void {
    // TypeScript also lists each name under its number.
    enums.set(name, Object.fromEntries(Object.entries(constants).filter(([key]) => !/^-?\d/.test(key))));
  }

  binding(key: MethodKey): Binding {
    const binding = this.load.bindings[key];
    if (!binding) throw new Missing(key);
    return binding;
  }

  /** Those of the nearest class of the spec that the object is of. */
  observersOf(object: object): Load["observers"][string] | undefined {
    const known = Object.entries(this.load.observers);
    for (let type = object.constructor; known.length > 0 && type?.name; type = Object.getPrototypeOf(type)) {
      const found = known.find(([name]) => this.owners.get(name) === type);
      if (found) return found[1];
    }
    return undefined;
  }

  /** `contents` is a second copy of the argument for a stand-in to store, since the constructor may spoil its own. */
  construct(key: MethodKey, args: unknown[], contents?: unknown): object {
    const { standIns } = this;
    const Type = this.owners.get(this.binding(key).owner) as Class;
    const origin = standIns.keepsOrigins && { made: key, args: encodeAll(args, this.binding(key)) };
    const field = standIns.standIns[key]?.field;
    standIns.enter(key);
    let object: object;
    try {
      object = new Type(...args);
    } catch (crash) {
      if (!field) throw crash;
      object = new Type();
    }
    if (field) {
      Reflect.set(object, this.fieldName(object, field, true), contents);
      Case.now.corrected.add(key);
    }
    if (origin) Case.now.origins.set(object, origin);
    return object;
  }

  call(key: MethodKey, self: unknown, args: unknown[]): unknown {
    const { name, owner: ownerName } = this.binding(key);
    const Owner = this.owners.get(ownerName);
    // A method that should have been static is called on a new object.
    const receiver = self ?? (Owner?.prototype && !Object.hasOwn(Owner, name) ? new Owner() : Owner);
    const defined = this.functions.get(key);
    const method = ((receiver && Reflect.get(receiver, name)) ?? defined?.method) as Method | undefined;
    if (!method) throw new Missing(key);
    return Reflect.apply(method, receiver ?? defined?.holder, args);
  }

  fieldName(object: object, name: string, mayBeNew = false): string {
    const own = this.load.fields[name] ?? name;
    const found = [`#${own}`, own].find((key) => key in object);
    if (!found && !mayBeNew) throw new Missing(name);
    return found ?? own;
  }
}
