package ir

import "slices"

// Func is one function in SSA form. Its registers are numbered from zero:
// parameters, then captured variables, then the results of instructions.
type Func struct {
	Name      string
	File      string
	Line, Col int32
	Flags     FuncFlags
	Params    []Param
	Captures  []bool // for each captured variable, whether the function assigns it
	Results   []Kind
	Regs      int32
	Consts    []Const
	Blocks    []Block // each after its predecessors, back edges aside; a loop's are adjacent
	Loops     []Loop  // each before those inside it
}

// Takes reports whether a function has a parameter of a kind.
func (f *Func) Takes(kind Kind) bool {
	return slices.ContainsFunc(f.Params, func(p Param) bool { return p.Kind == kind })
}

// FuncFlags are facts about a whole function.
type FuncFlags uint8

// The facts about a function.
const (
	IsMethod    FuncFlags = 1 << iota
	IsClosure             // a function literal
	IsGenerated           // in a generated file
	IsYield               // the body of a range-over-func loop
	Joins                 // it waits for goroutines: a WaitGroup, an errgroup or a channel
)

// Param is a parameter, or the receiver.
type Param struct {
	Name string
	Type string // if it is named, or a pointer to a named type
	Kind Kind
	Used bool
}

// Kind is as much of a type as the evaluator needs.
type Kind uint8

// The kinds.
const (
	Other Kind = iota
	Bool
	Int
	Float
	Duration
	String // also []byte
	Time
	Error
	Context
	Function
	Chan
	Pointer
	Interface
	Struct
	Slice // also an array
	Map
	Tuple
)

// IsNumber reports whether values of the kind take part in arithmetic.
func (k Kind) IsNumber() bool { return k == Int || k == Float || k == Duration || k == Time }

// Reg is an operand: a register, or if negative the constant at index ^Reg.
type Reg int32

// Const is a value that is known without running the function.
type Const struct {
	Kind ConstKind
	Num  float64
	Text string // a string, or the name of a function or global
}

// ConstKind tells constants apart.
type ConstKind uint8

// The kinds of constant.
const (
	ConstZero ConstKind = iota // the zero value of any type
	ConstUnknown
	ConstTrue
	ConstNumber
	ConstString
	ConstFunc
	ConstGlobal // the address of a package variable
)

// Block is a basic block. Params take the place of phi nodes.
type Block struct {
	Params []Reg
	Instrs []Instr
	Succs  []Edge // two after an If (true, then false), one after a jump, none at an exit
	Loop   int32  // the innermost loop, or -1
	Merge  int32  // after an If, the block where both arms meet, or -1
}

// Edge leads to a block, with a value for each of its parameters.
type Edge struct {
	To   int32
	Args []Reg
}

// Loop is a cycle of blocks, from Head up to but not including End.
type Loop struct {
	Head, End int32
	Parent    int32 // or -1
	Line, Col int32
	Flags     LoopFlags
	Over      Reg   // with Ranges or Counts, the collection
	LiveOut   []Reg // set in the loop and read after it
}

// LoopFlags say what a loop does on each lap, outside the loops within it.
type LoopFlags uint16

// The facts about a loop.
const (
	Ranges    LoopFlags = 1 << iota // it takes the next element of a slice or map
	Items                           // and that element is not a number
	Receives                        // it takes work from a channel
	OverState                       // the collection is part of a receiver or of settings, or holds interfaces
	Iterates                        // its test is a Next or Scan method
	Periodic                        // each lap starts with a tick, and it counts nothing
	Blocking                        // it sends, receives or waits for goroutines
	Serves                          // only an error, a signal or a closed channel ends it
	Counts                          // it has a lap for each element of a slice, but takes none
	CutShort                        // it ends at some index, besides the end of its collection
	OverLists                       // each element is a slice
)

// Instr is one instruction.
type Instr struct {
	Op        Op
	Kind      Kind  // of the result, or of the value stored
	Mode      uint8 // depends on Op
	Dst       Reg   // -1 if the result is not used
	Line, Col int32
	Args      []Reg
	File      string // in a package initializer only
	Name      string
	Type      string
	Sig       string // of a call: the Kind of each argument, then SigSplit, then of each result
}

// LongestList is the most elements of an array or slice that are followed.
const LongestList = 64

// SigSplit divides arguments from results in Instr.Sig.
const SigSplit = "\xff"

// Op is an operation.
type Op uint8

// The operations, with their operands.
const (
	Unknown    Op = iota // a value derived from Args in a way that is not followed
	Alloc                // a new variable of Type and Kind, an array if Args[0] is its length; Mode is 1 for a composite literal or new
	Load                 // *Args[0], or its field Name; Type is the struct
	Store                // *Args[0], or its field Name, = Args[1]
	FieldAddr            // &Args[0].Name
	FieldOf              // Args[0].Name
	IndexAddr            // &Args[0][Args[1]]
	Index                // Args[0][Args[1]]
	Reslice              // Args[0][Args[1]:Args[2]]; Mode is 1 if Args[0] points to an array
	List                 // a slice of Args, whose Kind is Mode
	MakeSlice            // of length Args[0]
	Append               // Args[0], Args[1]...
	Len                  // Mode is 1 if it is the bound of a range loop
	MakeMap              //
	Lookup               // Args[0][Args[1]]; Mode is 1 for the comma-ok form
	Update               // Args[0][Args[1]] = Args[2]
	Delete               // Args[0][Args[1]]
	Next                 // (ok, key, value) of a range over the map or string Args[0]
	MakeChan             // of size Args[0]; Mode is 1 if its elements can be called, or have methods or a context
	Send                 // Args[0] <- Args[1]
	Receive              // <-Args[0]; Mode is 1 for the comma-ok form
	Close                // Args[0]
	Select               // Args are (channel, value) pairs, Name has '<' or '>' for each; Mode is 1 if it blocks
	Binary               // Mode is the go/token
	Not                  //
	Min                  //
	Max                  //
	Convert              // the number Args[0] to Kind
	Box                  // Args[0], of Type, to an interface
	Assert               // Args[0].(Type); Name lists the methods of an interface; see AssertOK
	NotNil               // Args[0], where a branch has shown that it is not nil
	Extract              // element Mode of the tuple Args[0]
	Closure              // the function Name, capturing Args
	Bind                 // the method Name of Type, bound to Args[0]; Mode is 1 for an interface
	Call                 // the function Name; Mode is a CallMode
	CallValue            // the function value Args[0]
	CallMethod           // the method Name of the interface Args[0], whose static type is Type
	RunDefers            //
	If                   // Args[0]
	Return               // Args
	Panic                //
)

// Modes of Assert.
const (
	AssertOK        = 1 << iota // the comma-ok form
	AssertInterface             // Type is an interface
)

// Modes of the three calls.
const (
	Plain = iota
	Go
	Defer
)
