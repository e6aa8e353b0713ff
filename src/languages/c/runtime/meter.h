/* Put before each file of a program that holds many edits. */
#ifdef __cplusplus
extern "C" {
#endif
extern int rollgrade_variant;
void rollgrade_pass(int site);
#ifdef __cplusplus
}
#endif
