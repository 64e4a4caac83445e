package engine

// The constants that package coroutine declares too, for the tests of the boundary.
var (
	PhaseNames = map[Phase]string{
		fixedUpdate: "FixedUpdate", update: "Update", lateUpdate: "LateUpdate", endOfFrame: "EndOfFrame",
	}
	EventKindNames = map[EventKind]string{
		frameBegan: "FrameBegan", frameEnded: "FrameEnded", taskStarted: "TaskStarted", taskResumed: "TaskResumed",
		taskPolled: "TaskPolled", taskEnded: "TaskEnded", turnBegan: "TurnBegan", taskCleanedUp: "TaskCleanedUp",
		postRan: "PostRan",
	}
)
