import os

if "update" in os.listdir("/"):  # the power failed while `touche flash` was switching over
    import machine

    # Opening to write makes littlefs complete a cut rename, which until then hides another file.
    with open("/update/finish.py", "r+") as file:
        code = file.read()
    exec(code)
    machine.soft_reset()

from touche.hardware.early import prepare

prepare()
del prepare

from touche.badge.app import run  # noqa: E402

run()
