public interface IHtmlHelper<T> {
  object CheckBoxFor<R>(Func<T, R> f, params object[] a);
  object DisplayFor<R>(Func<T, R> f, params object[] a);
  object DisplayTextFor<R>(Func<T, R> f, params object[] a);
  object DropDownListFor<R>(Func<T, R> f, params object[] a);
  object EditorFor<R>(Func<T, R> f, params object[] a);
  object HiddenFor<R>(Func<T, R> f, params object[] a);
  object IdFor<R>(Func<T, R> f, params object[] a);
  object LabelFor<R>(Func<T, R> f, params object[] a);
  object ListBoxFor<R>(Func<T, R> f, params object[] a);
  object NameFor<R>(Func<T, R> f, params object[] a);
  object PasswordFor<R>(Func<T, R> f, params object[] a);
  object RadioButtonFor<R>(Func<T, R> f, params object[] a);
  object TextAreaFor<R>(Func<T, R> f, params object[] a);
  object TextBoxFor<R>(Func<T, R> f, params object[] a);
  object ValidationMessageFor<R>(Func<T, R> f, params object[] a);
  object ValueFor<R>(Func<T, R> f, params object[] a);
  object DisplayNameFor<R>(Func<T, R> f, params object[] a);
}
