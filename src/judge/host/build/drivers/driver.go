// Calls a Go solution as LeetCode does.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
)

// xoincDrive calls the function for each stack of the input. The results go to a file, so that
// the solution may print what it likes.
func xoincDrive[Coin int | int32 | int64, Answer any](function func([]Coin) Answer) {
	output, err := os.Create(os.Getenv("OUTPUT_PATH"))
	if err != nil {
		panic(err)
	}
	words := bufio.NewScanner(os.Stdin)
	words.Split(bufio.ScanWords)
	if os.Getenv("XOINC_COUNTS_GAMES") != "" {
		words.Scan()
	}
	for words.Scan() {
		count, _ := strconv.Atoi(words.Text())
		coins := make([]Coin, count)
		for index := range coins {
			words.Scan()
			value, _ := strconv.Atoi(words.Text())
			coins[index] = Coin(value)
		}
		fmt.Fprintln(output, function(coins))
	}
}
