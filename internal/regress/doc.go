// Package regress tests the evaluator and the rules together, on whole programs:
// the demo, the cases and fixtures in testdata, and programs that it generates.
package regress
