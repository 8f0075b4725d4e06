package host

import (
	"errors"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"

	"sutdahost/internal/glue"
)

// ParamType is a type that Param can read.
type ParamType interface {
	~float32 | ~float64 | ~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~bool | ~string
}

// Param is the parameter name of BOT@NAME=VALUE, or fallback if none was given.
//
// The fallback's type decides how the text is read: as a real number, a whole number (2.6 is
// rounded), a bool (true, false, 1 or 0), or text. A value that does not fit is a crash fault.
func Param[T ParamType](name string, fallback T) T {
	given := lookUp(name)
	if given == nil {
		return fallback
	}
	value, isRead := given.value.(T)
	if !isRead {
		given.value = given.readAs(reflect.TypeOf(value))
		value = given.value.(T)
	}
	return value
}

// A given is a parameter that the environment has.
type given struct {
	name, text string
	// The text as the type that was last asked for.
	value any
}

func inEnvironment(name string) *given {
	text, isGiven := os.LookupEnv(name)
	if !isGiven {
		return nil
	}
	return &given{name: name, text: text}
}

func (param *given) readAs(wanted reflect.Type) any {
	value := reflect.New(wanted).Elem()
	switch {
	case value.CanFloat():
		real := param.real()
		param.require(!math.IsInf(real, 0) && !value.OverflowFloat(real), "out of range")
		value.SetFloat(real)
	case value.CanInt():
		whole, err := strconv.ParseInt(param.wholeDigits(), 10, wanted.Bits())
		param.require(err == nil, "out of range")
		value.SetInt(whole)
	case value.CanUint():
		whole, err := strconv.ParseUint(param.wholeDigits(), 10, wanted.Bits())
		param.require(err == nil, "out of range")
		value.SetUint(whole)
	case value.Kind() == reflect.Bool:
		text := strings.ToLower(param.text)
		isTrue := text == "true" || text == "1"
		param.require(isTrue || text == "false" || text == "0", "not true or false")
		value.SetBool(isTrue)
	default:
		value.SetString(param.text)
	}
	return value.Interface()
}

func (param *given) real() float64 {
	real, err := strconv.ParseFloat(param.text, 64)
	// ParseFloat alone would take "inf", "NaN" and "0x1p4".
	isDecimal := strings.Trim(param.text, "0123456789+-.eE") == ""
	param.require(isDecimal && !errors.Is(err, strconv.ErrSyntax), "not a number")
	return real
}

// The nearest whole number, which is exact even where a float64 is not.
func (param *given) wholeDigits() string {
	rounded := math.Round(param.real())
	switch {
	case rounded == 0:
		return "0"
	case strings.ContainsAny(param.text, ".eE"):
		return strconv.FormatFloat(rounded, 'f', 0, 64)
	}
	return strings.TrimPrefix(param.text, "+")
}

func (param *given) require(isFine bool, problem string) {
	if !isFine {
		glue.Crash("the parameter " + param.name + ` is "` + param.text + `", which is ` + problem)
	}
}
