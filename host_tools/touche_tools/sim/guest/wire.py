"""What a guest and its host say to each other. Both sides import this."""

# Guest to host: kind, the guest's time in µs, three numbers, the length of the data that follows.
MESSAGE = "<BqiiiI"
# Host to guest: an IRQ's number or 0, the time, the horizon, the mask of grounded pins,
# three numbers (a call's result is the first), the length of the data that follows.
REPLY = "<8q"

# Posts have no reply.
OUTPUT = 1  # pin, duty of FULL_DUTY, frequency
SPI_WRITE = 2  # clock pin, data pin, mode; bytes
I2C_WRITE = 3  # how many bytes of this transaction came before; bytes
COMMIT = 4
HEAP_PEAK = 5  # bytes
HELLO = 6  # the interpreter's name
CRASHED = 7
PRINT = 8  # whether a newline gets a carriage return; bytes
SET_FREQUENCY = 9  # hertz
REMEMBER = 10  # the RTC's memory
RUNNING = 11  # µs for which the processor has computed or spun
NAP = 12  # µs of light sleep

# From here on the guest stands still until the reply.
FIRST_CALL = 16
WAIT = 16  # µs to wait, whether IRQs may interrupt, the µs at its end in which they may not
RESET = 17  # cause, ms left to the watchdog or of a deep sleep, or -1
FLASH_PROGRAM = 18  # address; bytes
FLASH_ERASE = 19  # block
MEASURE = 20  # pin; the result is in µV
READ = 21  # the result is the byte of input that is waiting
PROMPT = 22  # 0 when a program has ended, then 1 when its error has been printed
FETCH = 23  # the reply's data is the next piece of the program that the REPL was given
TAKE_FALLS = 24  # the reply's data is a pin's number for each falling edge since the last call

# The result of a radio call is 0 or an errno.
FIRST_RADIO_CALL = 32
ACTIVATE = 32  # on or off
SET_MTU = 33  # MTU
CHECK_IDLE = 34  # before services are registered; it forgets the old ones
ADVERTISE = 35  # interval in µs or 0, connectable, the advert's length; advert and scan response
SCAN = 36  # duration in ms or 0, interval in µs, window in µs; one byte: active
STOP_SCAN = 37
CONNECT = 38  # timeout in ms, least and greatest interval in µs; address type and address
CANCEL_CONNECT = 39
DISCONNECT = 40  # connection
WRITE = 41  # connection, value handle; bytes
NOTIFY = 42  # connection, value handle; bytes
EXCHANGE_MTU = 43  # connection
REGISTER = 44  # 0 service, 1 characteristic or 2 descriptor, flags; UUID. The result is a handle

# MicroPython's own numbers.
IRQ_CENTRAL_CONNECT = 1
IRQ_CENTRAL_DISCONNECT = 2
IRQ_GATTS_WRITE = 3
IRQ_SCAN_RESULT = 5
IRQ_SCAN_DONE = 6
IRQ_PERIPHERAL_CONNECT = 7
IRQ_PERIPHERAL_DISCONNECT = 8
IRQ_GATTC_NOTIFY = 18
IRQ_MTU_EXCHANGED = 21
HAMPER = 254  # ms for the present sleep to run over; what the next IRQ lacks: 1 heap, 2 stack
PWRON_RESET, HARD_RESET, WDT_RESET, DEEPSLEEP_RESET, SOFT_RESET = 1, 2, 3, 4, 5

CTRL_C = 255  # comes as an IRQ does
INPUT_WAITING, PIN_FELL = 50, 51  # bits in the mask of grounded pins
BYTE_US = 87  # ten bits at 115,200 baud

# What `cpu` is asked to do: the last two serve to compare its counts with callgrind's.
CHARGE, REPORT_TURNS, MARK_TURNS = range(3)

FULL_DUTY = 65535
MAX_MTU = 527
BLOCK_BYTES = 4096
BLOCK_COUNT = 512
ERASE_US = 50_000
PROGRAM_US_PER_BYTE = 3

HEAP_AREA_BYTES = 56 * 1024  # the heap starts as one such area, and grows by more of them
