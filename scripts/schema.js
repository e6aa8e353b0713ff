// Writes the schema that editors use. A test fails when it is out of date.
import { writeFileSync } from "node:fs";
import { jsonSchema } from "../dist/src/spec/schema.js";

writeFileSync("specs/spec.schema.json", jsonSchema());
