import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,reference,test}/**/*.test.ts"],
    globalSetup: "test/shared-cache.ts",
    // A worker mostly waits for the processes that it starts, so no core needs to be kept free.
    maxWorkers: "100%",
    // Tests start real compilers and browsers; none of them measures time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
