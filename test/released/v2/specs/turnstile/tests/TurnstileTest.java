import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TurnstileTest {
    private Turnstile gate;

    @BeforeEach
    void makeGate() {
        gate = new Turnstile(50);
    }

    @Test
    void payAddsUp() {
        gate.pay(1);
        gate.pay(20);
        assertEquals(21, gate.getCredit(), "the credit after paying 1 and 20");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -5})
    void payRefusesNothingOrLess(int cents) {
        assertThrows(IllegalArgumentException.class, () -> gate.pay(cents));
    }

    @ParameterizedTest(name = "with {0} cents")
    @CsvSource({"49, false", "50, true", "51, true"})
    void pushNeedsTheFare(int cents, boolean opens) {
        gate.pay(cents);
        assertEquals(opens, gate.push());
    }

    @Test
    void pushKeepsTheChange() {
        gate.pay(120);
        gate.push();
        assertEquals(70, gate.getCredit(), "the credit after paying 120 and one push");
    }
}
