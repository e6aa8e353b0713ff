function square(n) {
  return n * n;
}
function triangle(n) {
  return (n * (n + 1)) / 2;
}
