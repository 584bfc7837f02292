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
func xoincDrive[Answer any](function func([]int) Answer) {
	output, err := os.Create(os.Getenv("OUTPUT_PATH"))
	if err != nil {
		panic(err)
	}
	words := bufio.NewScanner(os.Stdin)
	words.Split(bufio.ScanWords)
	for words.Scan() {
		count, _ := strconv.Atoi(words.Text())
		coins := make([]int, count)
		for index := range coins {
			words.Scan()
			coins[index], _ = strconv.Atoi(words.Text())
		}
		fmt.Fprintln(output, function(coins))
	}
}
