package dev.sluice.scan.aggregate;

import dev.sluice.scan.vector.Selection;
import dev.sluice.scan.vector.Vector;

/** Turns the values of one group key into small numbers and back. Equal values get the same digit. */
interface KeyDigit {
    /** One more than the highest digit. */
    int base();

    /** Adds each selected row's digit, times the weight, at its position. False if some value has no digit. */
    boolean addTo(int[] groups, int weight, Selection rows);

    /** Fills the selected positions with the values that the digits there stand for. */
    void read(int[] digits, Selection positions, Vector out);
}
