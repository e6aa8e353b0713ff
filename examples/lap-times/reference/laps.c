#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int count;
    printf("How many laps? ");
    if (scanf("%d", &count) != 1 || count < 1) {
        printf("There must be at least one lap.\n");
        return 0;
    }
    int *times = malloc(count * sizeof(int));
    int best = 0;
    for (int lap = 0; lap < count; lap++) {
        printf("Seconds for lap %d? ", lap + 1);
        scanf("%d", &times[lap]);
        if (times[lap] < times[best]) best = lap;
    }
    printf("Best lap: %d\n", best + 1);
    for (int lap = 0; lap < count; lap++) {
        printf("Lap %d: +%d s\n", lap + 1, times[lap] - times[best]);
    }
    free(times);
    return 0;
}
