/* Has a memory fault and a leak on purpose, to show which of the sanitizers work on this machine. */
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    char *block = NULL;
    int turn;
    for (turn = 0; turn < 9; turn++) block = (char *) malloc(count);
    printf("ran %d\n", words && block[count] != 1);
    return 0;
}
