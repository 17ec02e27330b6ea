"""A Tk window that shows one picture after another."""

import io
import time
import tkinter

from PIL import Image


class Window:
    """Raises `tkinter.TclError` if there is no display. A person may close it, and the game then runs on unseen."""

    def __init__(self, title: str, frames_a_second: float) -> None:
        self._root = tkinter.Tk()
        self._root.title(title)
        self._root.resizable(False, False)
        self._root.protocol("WM_DELETE_WINDOW", self.close)
        self._photo = tkinter.PhotoImage(master=self._root)
        tkinter.Label(self._root, image=self._photo, borderwidth=0).pack()
        self._interval = 1 / frames_a_second
        self._next_frame = 0.0
        self.is_open = True

    def show(self, image: Image.Image) -> None:
        """Show `image`, once the last one has had its time."""
        while self.is_open and time.monotonic() < self._next_frame:
            self._root.update()
            time.sleep(0.01)
        if not self.is_open:
            return
        fitted, data = image.copy(), io.BytesIO()
        fitted.thumbnail((self._root.winfo_screenwidth(), self._root.winfo_screenheight() * 0.9))
        fitted.save(data, "PPM")
        self._photo.configure(data=data.getvalue(), format="PPM", width=fitted.width, height=fitted.height)
        self._root.update()
        self._next_frame = time.monotonic() + self._interval

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._root.destroy()
