import { type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Result } from "../../model/result.ts";
import type { ClassData } from "./class-data.ts";
import type { Route } from "./route.ts";

/** What every part of a page can ask for. */
export interface Page extends ClassData {
  route: Route;
  /** A Result as the reader is to see it, which is without its name and id while names are hidden. */
  shown(result: Result): Result;
  /** The student with this id, be it the real or the shown one. */
  find(id: string | undefined): Result | undefined;
}

export const PageContext: Context<Page | undefined> = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  return useContext(PageContext) as Page;
}
