title: Playlist, with an iterator, a Scanner and a Random
class: Playlist<Song>
reference: reference/Playlist.java
languages: [java]
fixtures: fixtures
methods:
  - public Playlist()
  - public void add(Song song)
  - public Iterator<Song> iterator()
  - public Song pick(Random random)
  - public static int seconds(Scanner text)

rubric:
  iterator:
    setup: [p = new Playlist(), p.add("Dawn"), p.add("Dusk"), songs = p.iterator()]
    parts:
      all: { points: 2, call: p.iterator(), returns: [Dawn, Dusk] }
      stepwise: { points: 1, call: [songs.next(), songs.hasNext(), songs.next(), songs.hasNext()] }
  pick:
    points: 1
    setup: [p = new Playlist(), p.add("Dawn"), p.add("Noon"), p.add("Dusk")]
    call: p.pick(new Random(seed))
    for: { seed: 1..20 }
  seconds: { points: 2, call: seconds(text), for: { text: ["", Dawn 200, Dawn 200 Dusk 185] } }
