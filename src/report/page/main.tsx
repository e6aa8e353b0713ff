import { render } from "preact";
import { App } from "./app.tsx";
import type { ClassData } from "./class-data.ts";

const data: ClassData = JSON.parse(document.getElementById("class-data")?.textContent ?? "");
render(<App {...data} />, document.getElementById("page") as HTMLElement);
