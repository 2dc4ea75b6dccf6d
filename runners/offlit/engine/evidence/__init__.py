"""What shows that a program's target regions ran on the device."""
