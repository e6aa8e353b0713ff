import semver from "semver";
import { expect, test } from "vitest";
import { isSupported } from "../src/cli/doctor-findings.ts";
import { inProject, readText } from "./cli.ts";

const supported = JSON.parse(readText(inProject("package.json"))).engines.node;

test("every dependency supports every Node that rollgrade does, from 20.19", () => {
  const { packages } = JSON.parse(readText(inProject("package-lock.json")));
  // The optional packages of development tools are builds for other platforms.
  const narrower = Object.entries(packages)
    .filter(([, { engines, dev, optional }]) => engines?.node && !(dev && optional))
    .filter(([, { engines }]) => !semver.subset(supported, engines.node));
  expect(narrower.map(([path, { engines }]) => `${path}: ${engines.node}`)).toEqual([]);
  expect(semver.minVersion(supported).version).toBe("20.19.0");
});

test("doctor accepts the versions of Node that npm does", () => {
  for (let major = 18; major <= 30; major++) {
    for (const version of [0, 2, 11, 12, 18, 19, 100].map((minor) => `${major}.${minor}.0`))
      expect(isSupported(version, supported), version).toBe(semver.satisfies(version, supported));
  }
});
