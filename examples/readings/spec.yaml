title: Readings, with numpy in a notebook
reference: reference/readings.ipynb
packages: [numpy]
fixtures: fixtures
methods:
  - "def centred(readings: np.ndarray) -> np.ndarray"
  - "def daily_peaks(table: np.ndarray) -> np.ndarray"
rubric:
  centred:
    points: 5
    call: centred(r)
    for: { r: [[1.5, 2.5, 8.0], [4.0], [-3.0, 3.0]] }
  daily_peaks:
    points: 5
    call: daily_peaks([[1, 9, 2], [7, 3, 5]])
    returns: [9, 7]
