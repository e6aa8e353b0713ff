import type { MethodOutline } from "../../syntax/outline.ts";

interface JavaMethod extends MethodOutline {
  parameters: { name: string; wholeType?: string }[];
  wholeReturns?: string;
}

/** Gives a method its types in full, with the type arguments that matching leaves out. */
export function declare(method: MethodOutline): MethodOutline {
  const { parameters, wholeReturns } = method as JavaMethod;
  return {
    ...method,
    parameters: parameters.map(({ name, wholeType }) => ({ name, type: wholeType })),
    returns: wholeReturns,
  };
}
