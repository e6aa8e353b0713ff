import type { Meter, MeterReading } from "../../../model/protocol.ts";
import { Case } from "./case.ts";

/** What a program that holds many edits calls. */
export class VariantMeter {
  variant = 0;
  private readonly sites = new Set<number>();
  private maxPasses = Infinity;
  private passes = 0;
  private mostPasses = 0;
  private counted: Case | undefined;

  begin(meter: Meter | undefined): void {
    this.variant = meter?.variant ?? 0;
    this.maxPasses = meter?.maxPasses ?? Infinity;
    this.mostPasses = 0;
    this.sites.clear();
  }

  passSite(site: number): void {
    const { now } = Case;
    if (now !== this.counted) this.passes = 0;
    this.counted = now;
    this.sites.add(site);
    this.mostPasses = Math.max(this.mostPasses, ++this.passes);
    if (this.passes > this.maxPasses) throw now.stop("time");
  }

  reading(): MeterReading {
    return { sites: [...this.sites], passes: this.mostPasses };
  }
}
