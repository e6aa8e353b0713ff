import { Script } from "node:vm";
import type { Binding, Load, MethodKey } from "../../../model/protocol.ts";
import { BUNDLE, Case, Missing } from "./case.ts";
import { requireModule } from "./modules.ts";
import { type Method, StandIns } from "./stand-ins.ts";
import { tick, uncounted } from "./watchdog.ts";

/** The bundle, as a function that runs its top level afresh. See bundle.ts. */
type Factory = (host: Submission, require: typeof requireModule, tick: () => void) => Promise<void>;

export interface NodeCode {
  script: string;
  /** Its top level starts the program, so `main` must not be called again. */
  startsItself: boolean;
}

/** The student's modules. The instrumented code calls `define` and `adopt` as it declares the spec's methods. */
export class Submission {
  readonly load: Load;
  readonly code: NodeCode;
  readonly standIns: StandIns;
  /** Whether top-level statements that start the program should run. */
  asProgram = false;
  loaded = false;
  /** The next case may go on with the modules as they are. */
  isReusable = false;
  private readonly factory: Factory;
  private readonly byOwner = new Map<string, [MethodKey, Binding][]>();
  private readonly functions = new Map<MethodKey, Method>();
  private readonly owners = new Map<string, unknown>();
  private readonly globals = new Set(Object.keys(globalThis));

  constructor(load: Load) {
    this.load = load;
    this.code = load.code as NodeCode;
    this.standIns = new StandIns(load.bindings);
    this.factory = new Script(this.code.script, { filename: BUNDLE }).runInThisContext() as Factory;
    for (const entry of Object.entries(load.bindings)) {
      this.byOwner.set(entry[1].owner, [...(this.byOwner.get(entry[1].owner) ?? []), entry]);
    }
  }

  /** Running the modules again is what gives each case fresh static state. */
  start(asProgram: boolean): Promise<void> {
    for (const name of Object.keys(globalThis)) if (!this.globals.has(name)) Reflect.deleteProperty(globalThis, name);
    this.asProgram = asProgram;
    this.loaded = false;
    return uncounted(() => this.factory(this, requireModule, tick));
  }

  define(key: MethodKey, own: Method): Method {
    const method = typeof own === "function" ? this.standIns.wrap(key, own) : own;
    this.functions.set(key, method);
    return method;
  }

  adopt<Owner extends { prototype?: object }>(name: string, owner: Owner): Owner {
    this.owners.set(name, owner);
    for (const [key, { name: method }] of this.byOwner.get(name) ?? []) {
      const holder = Object.hasOwn(owner, method) ? owner : owner.prototype;
      if (holder && Object.hasOwn(holder, method))
        Reflect.set(holder, method, this.define(key, Reflect.get(holder, method)));
    }
    return owner;
  }

  binding(key: MethodKey): Binding {
    const binding = this.load.bindings[key];
    if (!binding) throw new Missing(key);
    return binding;
  }

  ownerOf(key: MethodKey): new (...args: unknown[]) => object {
    return this.owners.get(this.binding(key).owner) as new () => object;
  }

  call(key: MethodKey, self: unknown, args: unknown[]): unknown {
    const { name, isProgram } = this.binding(key);
    Case.now.inProgram = isProgram;
    const owner = this.ownerOf(key);
    // A method that should have been static is called on a new object.
    const receiver = self ?? (owner?.prototype && !Object.hasOwn(owner, name) ? new owner() : owner);
    const method = ((receiver && Reflect.get(receiver, name)) ?? this.functions.get(key)) as Method;
    return Reflect.apply(method, receiver, args);
  }
}
