package rollgrade.runner;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Takes the place of Random, SecureRandom, SplittableRandom and ThreadLocalRandom. */
public class SteeredRandom extends Random {
    private static final int MAX_REMEMBERED = 100;

    /** Not initialised here, because Random's constructor sets them through setSeed. */
    private boolean seeded;
    private List<Double> sameSeed;
    private int drawn;

    public SteeredRandom() {
        super(0);
        seeded = false;
        sameSeed = null;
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
        sameSeed = Statics.isInitialising() ? null : Case.now().draws().drawsOfSeed(seed);
        drawn = 0;
    }

    public byte[] generateSeed(int length) {
        byte[] seed = new byte[length];
        nextBytes(seed);
        return seed;
    }

    /** A program that makes a new generator with the same seed for each draw gets the same number each time, here as at home. */
    private double draw() {
        if (sameSeed == null || drawn > MAX_REMEMBERED) return Redirects.random();
        if (drawn == sameSeed.size()) sameSeed.add(Redirects.random());
        return sameSeed.get(drawn++);
    }

    private boolean keepsSequence() {
        boolean keeps = seeded && !Runner.submission.steerSeeded;
        Statics.changed |= keeps;
        // A seed that may have come from the clock gives another sequence in each plain run.
        if (PlainRun.isOn && Case.latest.draws().hasLookedAtClock()) PlainRun.announceDraw();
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
        return keepsSequence() ? super.next(bits) : (int) (long) (draw() * (1L << bits));
    }

    @Override
    public int nextInt(int bound) {
        return keepsSequence() || bound <= 0 ? super.nextInt(bound) : (int) (draw() * bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        return keepsSequence() || bound <= origin ? super.nextInt(origin, bound) : (int) nextLong(origin, bound);
    }

    @Override
    public long nextLong(long origin, long bound) {
        if (keepsSequence() || bound <= origin) return super.nextLong(origin, bound);
        return origin + (long) (draw() * ((double) bound - origin));
    }

    @Override
    public long nextLong() {
        if (keepsSequence()) return super.nextLong();
        long high = next(32);
        return high << 32 | (high * 0x9e3779b97f4a7c15L) >>> 32;
    }

    @Override
    public double nextDouble() {
        return keepsSequence() ? super.nextDouble() : draw();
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
