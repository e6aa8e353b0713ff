public class Postage {
    public static int price(int grams) {
        if (grams <= 20) {
            return 85;
        }
        return grams <= 100 ? 160 : 275;
    }
}
