package clock

// A clock that has never been given a scale reads just what its parent does. So a thousand such
// clocks need not each work out the time: they can all be read through one clock above them.

// Leader returns the nearest clock, from c up, that is a source or has ever been given a scale.
// It reads the same as c until [Source.LeaderChanges] changes.
func (c *Clock[T]) Leader() *Clock[T] {
	if c.leader != c && (c.leader == nil || c.leaderAfter != c.source.leaderChanges) {
		c.leader, c.leaderAfter = c.parent.Leader(), c.source.leaderChanges
	}
	return c.leader
}

// LeaderChanges counts the times that a result of [Clock.Leader] may have become wrong. That
// happens at most once for each clock.
func (s *Source[T]) LeaderChanges() int64 { return s.leaderChanges }

// lead makes c its own leader.
func (c *Clock[T]) lead() {
	if c.leader != nil && c.leader != c {
		c.source.leaderChanges++
	}
	c.leader = c
}
