/** A rectangle that never changes. */
public class Rectangle implements Shape {
    private final double width;
    private final double height;

    public Rectangle(double width, double height) {
        this.width = width;
        this.height = height;
    }

    public double area() {
        return width * height;
    }

    /** With a margin on every side. */
    public Rectangle grow(double margin) {
        return new Rectangle(width + 2 * margin, height + 2 * margin);
    }

    /** With each side so many times as long. */
    public Rectangle grow(int times) {
        return new Rectangle(width * times, height * times);
    }

    public String toString() {
        return width + " by " + height;
    }
}
