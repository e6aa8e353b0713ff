package rollgrade.runner;

import java.util.Random;
import java.util.stream.IntStream;

/** Takes the place of Random, SecureRandom, SplittableRandom and ThreadLocalRandom. */
public class SteeredRandom extends Random {
    /** Not initialised here, because Random's constructor sets it through setSeed. */
    private boolean seeded;

    public SteeredRandom() {
        super(0);
        seeded = false;
    }

    public SteeredRandom(long seed) {
        super(seed);
    }

    public SteeredRandom(byte[] seed) {
        this();
    }

    public static SteeredRandom current() {
        return new SteeredRandom();
    }

    public static SteeredRandom getInstance(String algorithm) {
        return new SteeredRandom();
    }

    public static SteeredRandom getInstanceStrong() {
        return new SteeredRandom();
    }

    public SteeredRandom split() {
        return new SteeredRandom();
    }

    public void setSeed(byte[] seed) {}

    @Override
    public void setSeed(long seed) {
        super.setSeed(seed);
        seeded = true;
    }

    public byte[] generateSeed(int length) {
        byte[] seed = new byte[length];
        nextBytes(seed);
        return seed;
    }

    private boolean keepsSequence() {
        boolean keeps = seeded && !Runner.submission.steerSeeded;
        Statics.changed |= keeps;
        return keeps;
    }

    /** It keeps every second value for the next call. */
    @Override
    public synchronized double nextGaussian() {
        Statics.changed = true;
        return super.nextGaussian();
    }

    @Override
    protected int next(int bits) {
        return keepsSequence() ? super.next(bits) : (int) (long) (Redirects.random() * (1L << bits));
    }

    @Override
    public int nextInt(int bound) {
        return keepsSequence() || bound <= 0 ? super.nextInt(bound) : (int) (Redirects.random() * bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        return keepsSequence() || bound <= origin ? super.nextInt(origin, bound) : (int) nextLong(origin, bound);
    }

    @Override
    public long nextLong(long origin, long bound) {
        if (keepsSequence() || bound <= origin) return super.nextLong(origin, bound);
        return origin + (long) (Redirects.random() * ((double) bound - origin));
    }

    @Override
    public long nextLong() {
        if (keepsSequence()) return super.nextLong();
        long high = next(32);
        return high << 32 | (high * 0x9e3779b97f4a7c15L) >>> 32;
    }

    @Override
    public double nextDouble() {
        return keepsSequence() ? super.nextDouble() : Redirects.random();
    }

    @Override
    public void nextBytes(byte[] bytes) {
        if (keepsSequence()) super.nextBytes(bytes);
        else for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) next(8);
    }

    @Override
    public IntStream ints(long count, int origin, int bound) {
        if (keepsSequence()) return super.ints(count, origin, bound);
        return IntStream.generate(() -> nextInt(origin, bound)).limit(count);
    }

    @Override
    public IntStream ints(int origin, int bound) {
        return ints(Long.MAX_VALUE, origin, bound);
    }
}
