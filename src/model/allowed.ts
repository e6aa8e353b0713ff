/** What an assignment rules out, so that no generated case goes there. A spec says it under `audit`. */
export interface Allowed {
  /** All the values that a parameter may take, by its name or by `method.name`. */
  parameters: Record<string, AllowedValues>;
  /** Patterns for the lines that are never typed. */
  untested: string[];
}

/** As a spec writes an input. */
export interface AllowedValues {
  of?: string | unknown[];
  any?: string | true;
  from?: number;
  to?: number;
  letters?: string;
  length?: string | number;
  except?: unknown[];
}
