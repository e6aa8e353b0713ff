public class Point {
    private int x;
    private int y;

    Point() {}

    public Point(int x) { this(x, 0); }

    public Point(int x, int y) {
        if (x < 0) throw new IllegalArgumentException("negative");
        this.x = x;
        this.y = y;
    }

    public int getX() { return x; }
    public int getY() { return y; }
    public void move(int by) { x += by; }
    public String toString() { return "(" + x + ", " + y + ")"; }
    public boolean equals(Object other) { return other instanceof Point point && x == point.x && y == point.y; }
}
