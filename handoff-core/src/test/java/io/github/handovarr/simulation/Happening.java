package io.github.handovarr.simulation;

import static io.github.handovarr.simulation.Promise.HANDS_OFF;
import static io.github.handovarr.simulation.Promise.NOT_EARLY;
import static io.github.handovarr.simulation.Promise.NOT_LOST;
import static io.github.handovarr.simulation.Promise.NOT_WRONG;
import static io.github.handovarr.simulation.Promise.ONCE;
import static io.github.handovarr.simulation.Promise.ONE_OWNER;
import static io.github.handovarr.simulation.Promise.UNKNOWN_HOLDS;

/** What can happen between two cycles, how often, and which promise it presses. */
enum Happening {
    GRAB(8, ONCE),
    STALL(4, ONE_OWNER),
    RECOVER(4, NOT_WRONG),
    CHANGE_STATE(5, UNKNOWN_HOLDS),
    FAIL_IMPORT(2, NOT_WRONG),
    IMPORT(3, NOT_WRONG),
    IMPORT_PART(1, NOT_WRONG),
    FINISH_SEEDING(3, ONE_OWNER),
    UNMONITOR(2, ONE_OWNER),
    DELETE_PARENT(1, NOT_LOST),
    MARK_FAILED(1, ONCE),
    ADD_AGAIN(3, ONCE),
    CLEAN(11, NOT_LOST),
    DELETE(3, NOT_EARLY),
    COME_BACK(2, NOT_EARLY),
    CROSS_SEED(2, ONE_OWNER),
    SHARE(7, ONE_OWNER),
    COPY_TO_OTHER_CLIENT(3, ONE_OWNER),
    PROTECT(3, HANDS_OFF),
    EDIT_TAGS(7, HANDS_OFF),
    ASK_TO_KEEP(2, HANDS_OFF),
    ASK_TO_REPLACE(4, ONCE),
    CLAIM_FOR_A_GROUP(3, ONE_OWNER),
    EDIT_POLICY(4, HANDS_OFF),
    RENAME_OR_MOVE(2, NOT_LOST),
    REMOVE_OR_ADD_SERVICE(2, NOT_LOST),
    OUTAGE(3, UNKNOWN_HOLDS),
    DISCONNECT(1, UNKNOWN_HOLDS),
    CUT_THE_LINE(3, UNKNOWN_HOLDS),
    LOSE_DISK(1, UNKNOWN_HOLDS),
    LOSE_RESUME_STORE(2, NOT_EARLY),
    MEND(6, NOT_LOST),
    LOSE_TAGS(3, NOT_LOST),
    REFRESH(2, ONE_OWNER),
    RESTART_ARR(2, NOT_EARLY),
    RESTART_HANDOVARR(2, ONCE),
    BREAK_A_WRITE(2, ONCE),
    WAIT(3, NOT_EARLY),
    CLOCK_JUMP(2, NOT_EARLY);

    private static final int PRESSURE = 3;

    private final int weight;
    private final Promise presses;

    Happening(int weight, Promise presses) {
        this.weight = weight;
        this.presses = presses;
    }

    /** Returns how often it happens in a history that presses this promise. */
    int weight(Promise pressed) {
        return presses == pressed ? weight * PRESSURE : weight;
    }
}
