import { type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Result } from "../../model/result.ts";
import type { ClassData } from "./class-data.ts";
import type { Route } from "./route.ts";

/** How students are named, which is by made-up names while the real ones are hidden. */
export interface Naming {
  hidesNames: boolean;
  /** A Result as the reader is to see it. */
  shown(result: Result): Result;
  /** One line of text about a student, such as a file's path, as the reader is to see it. */
  masked(text: string, result: Result): string;
}

/** What every part of a page can ask for. */
export interface Page extends ClassData, Naming {
  route: Route;
  /** The student with this id, be it the real or the shown one. */
  find(id: string | undefined): Result | undefined;
}

export const PageContext: Context<Page | undefined> = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  return useContext(PageContext) as Page;
}
